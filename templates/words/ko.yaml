contents: 차례
index: 찾아보기
see: →
see_also: "관련 항목:"
notes: 주석
page: p.
panel: 면
continued: 계속
result: 결과
odds: 확률
reroll_above: "다시 굴리지 않는 최댓값:"
referee_only: 마스터 전용
alternative_rule: 선택 규칙
note: 참고
example: 예시
warning: 경고
tip: 도움말
choose: 선택
start_with: 시작할 때
afterwards: 그다음
search: 검색
skip: 본문으로 건너뛰기
chapters: 장
on_this_page: 이 페이지의 내용
links_here: 여기를 가리키는 문서
list_of: 전체
name: 이름
rollers: 주사위 도구
downloads: 내려받기
not_found: 찾을 수 없음
no_page: 이 주소에는 페이지가 없습니다.
roll: 굴리기
draw: 카드 뽑기
look_up: 찾기
modifier: 수정치
total: 합계
reset: 초기화
kept: 다음 굴림까지 유지
as_written: 규칙대로
step_by_step: 단계별로
roll_another: 다시 굴리기
print: 인쇄
link: 이 결과의 링크
filter: 필터
any: 전체
nothing_found: 결과 없음
roll_log: 굴림 기록
clear_log: 기록 지우기
scheme: 밝은 화면과 어두운 화면 전환
map: 지도
exits: 출구
north: 북쪽
east: 동쪽
south: 남쪽
west: 서쪽
door: 문
secret_door: 비밀문
bars: 쇠창살
passage: 통로
water: 물
stairs_up: 올라가는 계단
stairs_down: 내려가는 계단
way_out: 나가는 길
trap: 함정
legend: 범례
show_on_map: 지도에서 보기
grass: 초원
fields: 밭
scrub: 덤불
trees: 나무
forest: 숲
firs: 침엽수림
hills: 언덕
wooded_hills: 숲이 우거진 언덕
mountains: 산
wooded_mountains: 숲이 우거진 산
marsh: 습지
swamp: 늪
desert: 사막
lake: 호수
sea: 바다
thorp: 작은 마을
village: 마을
town: 소도시
large_town: 도시
city: 대도시
tower: 탑
keep: 요새
castle: 성
shrine: 사당
law: 질서의 신전
chaos: 혼돈의 신전
ruin: 폐허
cave: 동굴
stones: 선돌
river: 강
canyon: 협곡
trail: 오솔길
road: 길
border: 경계
edition: 판
proof: 교정쇄
choose_dice: "남길 주사위: {count}개"
keep_these: 이대로 남기기
work_out: 계산
rolled: 굴림
share: 공유
copy_link: 링크 복사
copied: 링크를 복사했습니다
not_loaded: 불러오지 못했습니다. 연결을 확인하고 다시 시도하세요.
variant_of: "원래 규칙:"
ask_referee: 마스터에게 물어보세요.
all_results: 모든 결과 보기
cards: 카드
epub: 전자책
screen: GM 스크린
for_players: 플레이어용
filled_in: 작성 완료
card_backs: 카드 뒷면
fronts: 앞면
backs: 뒷면
to_read: 읽기용
facing_pages: 펼침면 읽기용
to_print: 가정 인쇄용
actual_size: 보기 또는 실제 크기 인쇄용
credits: 만든 사람들
art: 그림
current: 현재
maximum: 최대
icon_credit: "아이콘 제작: {artists}, game-icons.net (CC BY 3.0)."
clock: 시계
track: 트랙
lift: 승강기
hatch: 해치
airlock: 에어록
window: 창문
pillar: 기둥
statue: 조각상
rubble: 잔해
monster: 괴물
monsters: 괴물
spell: 주문
spells: 주문
item: 물품
items: 물품
term: 용어
terms: 용어
changes: 변경 사항
changes_key: 삭제된 말은 ~~취소선~~, 새 말은 **굵은 글씨** 입니다.
no_changes: 바뀐 것이 없습니다.
added: 추가
cut: 삭제
redrawn: 다시 그림
picture: 그림
print_again: 다시 인쇄할 카드
take_out: 빼기
copies: 장수
card_back: 뒷면
card_colour: 색
